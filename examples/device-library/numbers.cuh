#pragma once

// Defined in numbers.cu, which becomes a static library. A kernel can call into
// another file only when both are compiled separately and then device-linked.

__device__ unsigned greatestCommonDivisor(unsigned a, unsigned b);

// Euler's totient: how many of 1..n have no factor in common with n.
__device__ unsigned totient(unsigned n);
