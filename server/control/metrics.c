#include "metrics.h"

const gint64 BUCKET_BOUNDS[BUCKET_COUNT] = {100,   250,   500,    1000,   2500,    5000,    10000,
                                            25000, 50000, 100000, 250000, 1000000, 2500000, 10000000};

Metrics metrics;

void histogram_add(Histogram *histogram, gint64 microseconds)
{
    int bucket = 0;
    while (bucket < BUCKET_COUNT && microseconds > BUCKET_BOUNDS[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->microseconds += (unsigned long long)microseconds;
}
