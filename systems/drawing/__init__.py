"""What RenderSystem draws with: a canvas, a theme, and the layers."""
