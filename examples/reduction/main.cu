// Sums an array with cooperative groups: within each warp, then each block, then across the grid.
#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace cg = cooperative_groups;

#define CHECK(call)                                                                        \
    do {                                                                                   \
        if (const cudaError_t error = (call)) {                                            \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(EXIT_FAILURE);                                                            \
        }                                                                                  \
    } while (0)

using Sum = unsigned long long;

constexpr int warpThreads = 32;
constexpr int blockThreads = 256;
constexpr int blockWarps = blockThreads / warpThreads;

// Only the warp's first thread gets the whole sum.
__device__ Sum sumOverWarp(const cg::thread_block_tile<warpThreads> &warp, Sum value)
{
    for (int offset = warpThreads / 2; offset > 0; offset /= 2) {
        value += warp.shfl_down(value, offset);
    }
    return value;
}

__global__ void sumValues(const unsigned *values, int count, Sum *total)
{
    __shared__ Sum warpSums[blockWarps];
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<warpThreads> warp = cg::tiled_partition<warpThreads>(block);

    // Striding by the size of the grid lets any number of blocks cover the array.
    Sum sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        sum += values[i];
    }

    sum = sumOverWarp(warp, sum);
    if (warp.thread_rank() == 0) {
        warpSums[warp.meta_group_rank()] = sum;
    }
    block.sync();

    if (warp.meta_group_rank() == 0) {
        sum = sumOverWarp(warp, warp.thread_rank() < blockWarps ? warpSums[warp.thread_rank()] : 0);
        if (warp.thread_rank() == 0) {
            atomicAdd(total, sum);
        }
    }
}

Sum sumOnGpu(const std::vector<unsigned> &values)
{
    const size_t bytes = values.size() * sizeof(unsigned);
    unsigned *deviceValues;
    Sum *deviceTotal;
    CHECK(cudaMalloc(&deviceValues, bytes));
    CHECK(cudaMalloc(&deviceTotal, sizeof(Sum)));
    CHECK(cudaMemcpy(deviceValues, values.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(deviceTotal, 0, sizeof(Sum)));

    int multiprocessors;
    CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    sumValues<<<4 * multiprocessors, blockThreads>>>(deviceValues, static_cast<int>(values.size()), deviceTotal);
    CHECK(cudaGetLastError());

    Sum total;
    CHECK(cudaMemcpy(&total, deviceTotal, sizeof(Sum), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(deviceValues));
    CHECK(cudaFree(deviceTotal));
    return total;
}

int main(int argc, char **argv)
{
    constexpr long maxCount = 1 << 28;
    char *rest = nullptr;
    const long count = argc > 1 ? strtol(argv[1], &rest, 10) : 1 << 22;
    if (argc > 2 || (rest && *rest) || count < 1 || count > maxCount) {
        fprintf(stderr, "Usage: %s [COUNT], where COUNT is from 1 to %ld\n", argv[0], maxCount);
        return EXIT_FAILURE;
    }

    // Integers add up to the same total in any order, so the two results must be equal.
    std::vector<unsigned> values(count);
    Sum expected = 0;
    for (long i = 0; i < count; ++i) {
        values[i] = i % 1000 + 1;
        expected += values[i];
    }
    printf("CPU: the sum of %ld values is %llu\n", count, expected);

    int devices = 0;
    if (const cudaError_t error = cudaGetDeviceCount(&devices)) {
        printf("No GPU is available (%s), so only the CPU reference ran.\n", cudaGetErrorName(error));
        return EXIT_SUCCESS;
    }

    const Sum total = sumOnGpu(values);
    printf("GPU: the sum of %ld values is %llu\n", count, total);
    const bool passed = total == expected;
    puts(passed ? "PASSED: the GPU matches the CPU reference." : "FAILED: the GPU differs from the CPU reference.");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
