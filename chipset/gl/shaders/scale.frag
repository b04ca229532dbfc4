#version 330 core
// Nearest-pixel scaling in whole numbers, so that no driver's rounding can move an edge.

uniform sampler2D raster;
uniform ivec4 source;  // corner in the raster, then size in screen pixels
uniform int column_step;
uniform ivec4 place;   // corner and size in the window, from its bottom left
out vec4 colour;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) - place.xy;
    at.y = place.w - 1 - at.y;
    ivec2 pixel = at * source.zw / place.zw;
    colour = vec4(texelFetch(raster, source.xy + pixel * ivec2(column_step, 1), 0).rgb, 1.0);
}
