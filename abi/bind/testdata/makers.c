#include <stdlib.h>
typedef struct Node { struct Node *next; } Node;
static Node one, *last;
void drop(Node *node) { free(node); }

Node *fresh(int wanted) { Node *node = NULL; if (wanted) node = malloc(sizeof *node); return node; }
Node *wrapped(void) { Node *node = fresh(1); node->next = node; return node; }

Node *fixed(int wanted) { return wanted ? fresh(1) : &one; }
Node *cached(void) { if (!last) last = fresh(1); return last; }
static void find(Node **node) { *node = last; }
Node *found(void) { Node *node = fresh(0); find(&node); return node; }
Node *child(void *parent) { Node *node = fresh(1); ((Node *)parent)->next = node; return node; }
Node *until_next(void) { free(last); Node *node = fresh(1); last = node; return node; }
__attribute__((noinline)) static void enlist(Node *node) { last->next = node; }
Node *listed(void) { Node *node = fresh(1); enlist(node); return node; }
static void link(Node *list, Node *node) { list->next = node; }
Node *linked(void) { Node *node = fresh(1); link(&one, node); return node; }
Node *appended(void) { Node *node = fresh(1), *end = &one; while (end->next) end = end->next; return end->next = node; }
Node *held(void) { Node *node = fresh(1), *holder = fresh(1); holder->next = node; last = holder; return node; }
Node *ring(void) { Node *node = fresh(1), *other = fresh(1); node->next = other, other->next = node; return node; }
