"""`collisions: shatter`: bodies that merge, graze, break up, and are torn by tides.

| file | job |
|---|---|
| `law` | The scaling law and its constants, as plain numbers |
| `impacts` | The outcome: it chooses what each contact leads to |
| `merges`, `grazes`, `dispersal`, `tearing` | One file for each thing that can happen |
| `site` | The bodies that break: it keeps the accounts, and writes the result |
| `pieces`, `packing` | What the bodies become, and where there is room for it |
| `roche`, `tide_watch` | Which bodies lie inside a Roche limit, and when one gets there |

A break-up is worked out with three axes. In a flat world every z is exactly 0.
"""
