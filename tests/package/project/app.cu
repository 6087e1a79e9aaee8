__global__ void app(int* out) { *out = 1; }

int main() { return 0; }
