#define WIDTH 5
/* The floor, and then the walls. */
int tiles[] = {1,1,2,2,1, 1,1,1,1,1, 1,2,1,1,1};
int worldMap[5][WIDTH] = {
  {1, 1, 1, 1, 1}, // top
  {1, 0, 0, 0, 12},
  {1, 0, 'P', 0, 0x1},
  {1, 0, 0, 0, 1},
  {1, 1, 1, 1, 1},
};
