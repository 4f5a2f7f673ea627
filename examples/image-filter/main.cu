// Draws a fractal and makes its edges glow with a Sobel filter, on the GPU and on the CPU.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "image.h"

#define CHECK(call)                                                                        \
    do {                                                                                   \
        if (const cudaError_t error = (call)) {                                            \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(EXIT_FAILURE);                                                            \
        }                                                                                  \
    } while (0)

constexpr int tileSize = 16;

// Pixels beyond the border repeat the nearest one inside it.
__host__ __device__ int byteIndex(int x, int y, int channel, int width, int height)
{
    x = x < 0 ? 0 : x < width ? x : width - 1;
    y = y < 0 ? 0 : y < height ? y : height - 1;
    return (y * width + x) * channels + channel;
}

// Integer arithmetic gives the same bytes on every processor.
__host__ __device__ unsigned char glow(int centre, int gradientX, int gradientY)
{
    const int value = centre * 3 / 4 + (abs(gradientX) + abs(gradientY)) / 4;
    return value < 255 ? value : 255;
}

// A block filters one channel of one tile. Nine threads need each pixel, so the
// block first copies the tile, with a border of one pixel, to shared memory.
__global__ void glowEdges(const unsigned char *input, unsigned char *output, int width, int height)
{
    __shared__ unsigned char tile[tileSize + 2][tileSize + 2];
    const int left = blockIdx.x * tileSize, top = blockIdx.y * tileSize, channel = blockIdx.z;
    for (int row = threadIdx.y; row < tileSize + 2; row += tileSize) {
        for (int column = threadIdx.x; column < tileSize + 2; column += tileSize) {
            tile[row][column] = input[byteIndex(left + column - 1, top + row - 1, channel, width, height)];
        }
    }
    __syncthreads();

    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x < width && y < height) {
        const unsigned char *above = &tile[threadIdx.y][threadIdx.x];
        const unsigned char *level = &tile[threadIdx.y + 1][threadIdx.x];
        const unsigned char *below = &tile[threadIdx.y + 2][threadIdx.x];
        const int gradientX = (above[2] + 2 * level[2] + below[2]) - (above[0] + 2 * level[0] + below[0]);
        const int gradientY = (below[0] + 2 * below[1] + below[2]) - (above[0] + 2 * above[1] + above[2]);
        output[byteIndex(x, y, channel, width, height)] = glow(level[1], gradientX, gradientY);
    }
}

Image filterOnGpu(const Image &input)
{
    const size_t bytes = input.bytes.size();
    unsigned char *deviceInput, *deviceOutput;
    CHECK(cudaMalloc(&deviceInput, bytes));
    CHECK(cudaMalloc(&deviceOutput, bytes));
    CHECK(cudaMemcpy(deviceInput, input.bytes.data(), bytes, cudaMemcpyHostToDevice));

    const dim3 tiles((input.width + tileSize - 1) / tileSize, (input.height + tileSize - 1) / tileSize, channels);
    glowEdges<<<tiles, dim3(tileSize, tileSize)>>>(deviceInput, deviceOutput, input.width, input.height);
    CHECK(cudaGetLastError());

    Image output(input.width, input.height);
    CHECK(cudaMemcpy(output.bytes.data(), deviceOutput, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(deviceInput));
    CHECK(cudaFree(deviceOutput));
    return output;
}

Image filterOnCpu(const Image &input)
{
    Image output(input.width, input.height);
    for (int i = 0; i < static_cast<int>(input.bytes.size()); ++i) {
        const int x = i / channels % input.width, y = i / channels / input.width;
        int gradientX = 0, gradientY = 0;
        for (int dy = -1; dy <= 1; ++dy) {
            for (int dx = -1; dx <= 1; ++dx) {
                const int value = input.bytes[byteIndex(x + dx, y + dy, i % channels, input.width, input.height)];
                gradientX += value * dx * (dy == 0 ? 2 : 1);
                gradientY += value * dy * (dx == 0 ? 2 : 1);
            }
        }
        output.bytes[i] = glow(input.bytes[i], gradientX, gradientY);
    }
    return output;
}

bool readOption(const char *argument, const char *prefix, const char **value)
{
    const bool matches = strncmp(argument, prefix, strlen(prefix)) == 0;
    if (matches) {
        *value = argument + strlen(prefix);
    }
    return matches;
}

int main(int argc, char **argv)
{
    const char *outputPath = "output.ppm", *referencePath = "reference.ppm";
    for (int i = 1; i < argc; ++i) {
        if (!readOption(argv[i], "--output=", &outputPath) && !readOption(argv[i], "--reference=", &referencePath)) {
            fprintf(stderr, "Usage: %s [--output=FILE] [--reference=FILE]\n", argv[0]);
            return EXIT_FAILURE;
        }
    }

    const Image input = drawJuliaSet(900, 600);
    const Image expected = filterOnCpu(input);
    savePpm(expected, referencePath);

    int devices = 0;
    if (const cudaError_t error = cudaGetDeviceCount(&devices)) {
        savePpm(expected, outputPath);
        printf("No GPU is available (%s), so only the CPU reference ran. Both files hold its result.\n",
               cudaGetErrorName(error));
        return EXIT_SUCCESS;
    }

    const Image output = filterOnGpu(input);
    savePpm(output, outputPath);
    const bool passed = output.bytes == expected.bytes;
    puts(passed ? "PASSED: the GPU matches the CPU reference." : "FAILED: the GPU differs from the CPU reference.");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
