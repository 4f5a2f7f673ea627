// Adds two vectors, one element for each thread, and checks the sum against the CPU's.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                        \
    do {                                                                                   \
        if (const cudaError_t error = (call)) {                                            \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \
            exit(EXIT_FAILURE);                                                            \
        }                                                                                  \
    } while (0)

__global__ void addVectors(const float *a, const float *b, float *sum, int count)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}

int main()
{
    const int count = 100000;
    std::vector<float> a(count), b(count), expected(count), sum(count);
    for (int i = 0; i < count; ++i) {
        a[i] = 0.5f * i;
        b[i] = 2.0f * i;
        expected[i] = a[i] + b[i];
    }
    printf("CPU: the last of %d sums is %.1f\n", count, expected.back());

    int devices = 0;
    if (const cudaError_t error = cudaGetDeviceCount(&devices)) {
        printf("No GPU is available (%s), so only the CPU reference ran.\n", cudaGetErrorName(error));
        return EXIT_SUCCESS;
    }

    const size_t bytes = count * sizeof(float);
    float *deviceA, *deviceB, *deviceSum;
    CHECK(cudaMalloc(&deviceA, bytes));
    CHECK(cudaMalloc(&deviceB, bytes));
    CHECK(cudaMalloc(&deviceSum, bytes));
    CHECK(cudaMemcpy(deviceA, a.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(deviceB, b.data(), bytes, cudaMemcpyHostToDevice));

    const int threads = 256;
    addVectors<<<(count + threads - 1) / threads, threads>>>(deviceA, deviceB, deviceSum, count);
    CHECK(cudaGetLastError());

    CHECK(cudaMemcpy(sum.data(), deviceSum, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(deviceA));
    CHECK(cudaFree(deviceB));
    CHECK(cudaFree(deviceSum));

    const bool passed = sum == expected;
    puts(passed ? "PASSED: the GPU matches the CPU reference." : "FAILED: the GPU differs from the CPU reference.");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
