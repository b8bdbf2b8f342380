#include "middle.h"
struct fine { int a; };
