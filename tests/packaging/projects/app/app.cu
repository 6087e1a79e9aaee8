__global__ void kernel() {}

int main() { return 0; }
