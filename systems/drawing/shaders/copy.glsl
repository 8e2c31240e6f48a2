// Copies a texture to the screen.
FULL_SCREEN
#ifdef FRAGMENT
uniform sampler2D source;
void main() { pixel = texture(source, uv); }
#endif
