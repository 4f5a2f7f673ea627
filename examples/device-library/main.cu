// Tabulates Euler's totient with a kernel that calls a static device library.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "numbers.cuh"

#define CHECK(call)                                                                        \
    do {                                                                                   \
        if (const cudaError_t error = (call)) {                                            \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(EXIT_FAILURE);                                                            \
        }                                                                                  \
    } while (0)

__global__ void tabulateTotients(unsigned *table, unsigned count)
{
    const unsigned n = blockIdx.x * blockDim.x + threadIdx.x;
    if (n < count) {
        table[n] = totient(n);
    }
}

// A sieve shares no code with the library, which makes it a fair reference.
std::vector<unsigned> sieveTotients(unsigned count)
{
    std::vector<unsigned> table(count);
    for (unsigned n = 0; n < count; ++n) {
        table[n] = n;
    }
    for (unsigned n = 2; n < count; ++n) {
        const bool prime = table[n] == n;
        for (unsigned multiple = n; prime && multiple < count; multiple += n) {
            table[multiple] -= table[multiple] / n;
        }
    }
    return table;
}

int main()
{
    const unsigned count = 1001;
    const std::vector<unsigned> expected = sieveTotients(count);
    printf("CPU: totient(%u) is %u\n", count - 1, expected.back());

    int devices = 0;
    if (const cudaError_t error = cudaGetDeviceCount(&devices)) {
        printf("No GPU is available (%s), so only the CPU reference ran.\n", cudaGetErrorName(error));
        return EXIT_SUCCESS;
    }

    std::vector<unsigned> table(count);
    const size_t bytes = count * sizeof(unsigned);
    unsigned *deviceTable;
    CHECK(cudaMalloc(&deviceTable, bytes));

    const unsigned threads = 128;
    tabulateTotients<<<(count + threads - 1) / threads, threads>>>(deviceTable, count);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(table.data(), deviceTable, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(deviceTable));

    const bool passed = table == expected;
    puts(passed ? "PASSED: the GPU matches the CPU reference." : "FAILED: the GPU differs from the CPU reference.");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
