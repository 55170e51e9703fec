#include <stdint.h>

struct player {
    uint8_t x, y;
    int16_t score;
};

struct player hero;
struct player *leader;
int16_t total;
uint8_t table[4];
static long distance;

static int add(int a, int b) {
    return a + b;
}

long weigh(char sign, int count, long each) __sdcccall(0) {
    return sign * count * each;
}

void main(void) {
    uint8_t i;
    total = 0;
    for (i = 0; i < 4; i++) {
        table[i] = i * 2;
        total = add(total, i);
    }
    hero.score = -total;
    leader = &hero;
    distance = 70000;
    if (total == 99) {
        hero.x = 1;
    }
    for (;;) {
        hero.y++;
    }
}
