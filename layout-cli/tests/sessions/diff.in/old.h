#define API_VERSION "1.0"
#define MAX_NAME 16
#define RETIRED 1

typedef int handle;
enum mode { READ, WRITE };

struct point { int x, y; };
struct shape { char name[MAX_NAME]; handle owner; };
struct scene { struct point origin; int count, limit; struct point *path; };
struct world { struct scene scenes[2]; char flag; };

handle open_scene(const char *name, int flags);
void move_to(struct point to);
int count(char *name);
void close_all(void);
