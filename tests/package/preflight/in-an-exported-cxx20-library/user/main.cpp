bool usable();

int main() { return usable() ? 0 : 1; }
