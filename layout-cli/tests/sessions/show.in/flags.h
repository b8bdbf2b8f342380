#include <point.h>
struct line { char width[WIDTH]; struct point from; };
