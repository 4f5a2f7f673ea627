#include "image.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// How long z -> z² + c takes to leave for infinity, as a smooth value from 0 to 1.
static double escapeTime(double re, double im)
{
    const int limit = 300;
    for (int step = 0; step < limit; ++step) {
        const double norm = re * re + im * im;
        if (norm > 256) {
            return fmax(0, step + 3 - log2(log2(norm))) / limit;
        }
        const double next = re * re - im * im - 0.7269;
        im = 2 * re * im + 0.1889;
        re = next;
    }
    return 1;
}

Image drawJuliaSet(int width, int height)
{
    const int stops = 6;
    const double palette[stops][channels] = {
        {6, 8, 32}, {24, 44, 120}, {20, 160, 190}, {250, 220, 130}, {235, 90, 70}, {70, 16, 80},
    };
    Image image(width, height);
    const double scale = 3.2 / width;
    unsigned char *byte = image.bytes.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double position = pow(escapeTime((x - width / 2) * scale, (y - height / 2) * scale), 0.7) * (stops - 1);
            const int stop = static_cast<int>(fmin(position, stops - 2));
            for (int c = 0; c < channels; ++c) {
                const double from = palette[stop][c], to = palette[stop + 1][c];
                *byte++ = static_cast<unsigned char>(from + (to - from) * (position - stop));
            }
        }
    }
    return image;
}

void savePpm(const Image &image, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", image.width, image.height) < 0 ||
        fwrite(image.bytes.data(), image.bytes.size(), 1, file) != 1 || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    printf("Wrote %s\n", path);
}
