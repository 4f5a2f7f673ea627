#include "numbers.cuh"

__device__ unsigned greatestCommonDivisor(unsigned a, unsigned b)
{
    while (b != 0) {
        const unsigned remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

__device__ unsigned totient(unsigned n)
{
    unsigned coprimes = 0;
    for (unsigned k = 1; k <= n; ++k) {
        coprimes += greatestCommonDivisor(n, k) == 1;
    }
    return coprimes;
}
