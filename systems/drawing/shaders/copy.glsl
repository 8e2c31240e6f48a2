COVER
#ifdef FRAGMENT
uniform sampler2D source;
void main() { pixel = texture(source, uv); }
#endif
