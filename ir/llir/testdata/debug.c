enum colour { RED, GREEN = -5 };

typedef struct {
    unsigned char weights[3];
    enum colour colour;
    int flag : 2;
    const char *label;
} item;

unsigned total(item it, _Bool twice) {
    unsigned sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += it.weights[i];
    }
    return twice ? 2 * sum : sum;
}
