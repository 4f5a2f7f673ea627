#pragma once

#include <vector>

constexpr int channels = 3;

// Rows from top to bottom, with a red, a green and a blue byte for each pixel.
struct Image {
    int width, height;
    std::vector<unsigned char> bytes;

    Image(int width, int height) : width(width), height(height), bytes(width * height * channels) {}
};

Image drawJuliaSet(int width, int height);

// Writes a binary PPM file, or ends the program with a message.
void savePpm(const Image &image, const char *path);
