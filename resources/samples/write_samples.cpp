#include "core/io/gltf/write_glb.hpp"
#include "resources/samples/samples.hpp"

#include <iostream>

/// Writes the samples into the current folder.
int main()
{
    using namespace rigwright;
    const auto written =
        writeGlb(sampleHuman(), "human.glb").and_then([](auto&&) { return writeGlb(sampleAnimal(), "animal.glb"); });
    if (!written)
        std::cerr << describe(written.error()) << '\n';
    return written ? 0 : 1;
}
