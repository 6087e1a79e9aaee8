void launch_scale(float* values);

int main() { launch_scale(nullptr); }
