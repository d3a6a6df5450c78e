/* Included once per instruction set, with KERNEL (a name), TARGET (attributes), WIDTH (floats per
 * vector), VECTORS (per row of the register tile), BROADCAST and MULTIPLY_ADD.
 *
 * The product of two DLFloat16s is exact in a float, so fusing it with the addition changes
 * nothing: every instruction set gives the same bits. */
TARGET static void KERNEL(const Lanes *left, const Lanes *right, Lanes *sums, int64_t rows,
                          int64_t terms) {
    typedef float Vector __attribute__((vector_size(WIDTH * sizeof(float)), may_alias));
    for (int64_t top = 0; top < rows; top += TILE_ROWS) {
        for (int column = 0; column < STICK_LANES; column += VECTORS * WIDTH) {
            Vector tile[TILE_ROWS][VECTORS];
            FOR_TILE(row, index) {
                tile[row][index] = ((Vector *)&sums[top + row][column])[index];
            }
            int64_t k = 0;
            do {
                FOR_TILE(row, index) {
                    Vector factor = BROADCAST(left[top + row][k]);
                    Vector other = ((const Vector *)&right[k][column])[index];
                    tile[row][index] = MULTIPLY_ADD(factor, other, tile[row][index]);
                }
            } while (++k < terms);
            FOR_TILE(row, index) {
                ((Vector *)&sums[top + row][column])[index] = tile[row][index];
            }
        }
    }
}

#undef KERNEL
#undef TARGET
#undef WIDTH
#undef VECTORS
#undef BROADCAST
#undef MULTIPLY_ADD
