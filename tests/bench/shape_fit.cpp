// Prints how well the default ragdoll of each rig fits its skin.
#include "core/body/default_physics.hpp"
#include "core/body/joint_frames.hpp"
#include "core/body/physics_edits.hpp"
#include "core/body/skin_samples.hpp"
#include "core/character/shapes.hpp"
#include "core/character/skinning.hpp"
#include "core/io/open_character.hpp"
#include "core/mapping/detect/auto_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

using namespace rigwright;

namespace {

using Corners = std::array<Vec3, 3>;

std::vector<Corners> trianglesOf(const Character& character)
{
    std::vector<Corners> triangles;
    for (const Mesh& mesh : character.meshes) {
        const auto at = skinnedPositions(mesh, restInCharacter(character), characterFromSource(character.space));
        for (const auto& [a, b, c] : mesh.geometry->triangles)
            triangles.push_back({at[a], at[b], at[c]});
    }
    return triangles;
}

/// By the winding number, which open meshes do not upset (Jacobson, Kavan and Sorkine-Hornung, 2013).
bool isInside(std::span<const Corners> triangles, const Vec3& point)
{
    double angle = 0;
    for (const Corners& corners : triangles) {
        const Vec3 a = (corners[0] - point).normalized();
        const Vec3 b = (corners[1] - point).normalized();
        const Vec3 c = (corners[2] - point).normalized();
        angle += std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    return std::abs(angle) > std::numbers::pi;
}

double distanceOut(const PlacedShape& shape, const Vec3& point)
{
    return distanceTo(shape, shape.rotation.conjugate() * (point - shape.centre));
}

/// The share of the shapes' volume.
double shapeOutside(std::span<const PlacedShape> shapes, std::span<const Corners> triangles)
{
    std::vector<double> volumes;
    std::ranges::transform(shapes, std::back_inserter(volumes), [](const auto& s) { return s.halfExtents.prod(); });
    std::mt19937 random(1);
    std::discrete_distribution<std::size_t> anyShape(volumes.begin(), volumes.end());
    std::uniform_real_distribution<double> within(-1, 1);
    constexpr int points = 300;
    int outside = 0;
    for (int taken = 0; taken < points;) {
        const PlacedShape& shape = shapes[anyShape(random)];
        const Vec3 shares{within(random), within(random), within(random)};
        if (const Vec3 at = shape.centre + shape.rotation * shares.cwiseProduct(shape.halfExtents);
            distanceOut(shape, at) == 0) {
            ++taken;
            outside += isInside(triangles, at) ? 0 : 1;
        }
    }
    return static_cast<double>(outside) / points;
}

void measure(const Character& character, std::string_view name)
{
    const PerBone<BonePhysics> physics = defaultPhysics(character);
    const ModelPose rest = restInCharacter(character);
    const double size = sizeInSource(character) * character.space.metresPerUnit;
    std::vector<PlacedShape> shapes;
    double depth = 0;
    for (const BoneIndex bone : includedBones(character)) {
        if (physics[bone].physicalized) {
            const auto& shape =
                shapes.emplace_back(place(physics[bone].shape, rest[bone], character.space.metresPerUnit));
            depth = std::max(depth, reachAlong(shape, Vec3::UnitY()) - shape.centre.y());
        }
    }
    double samples = 0;
    double bare = 0;
    for (const std::vector<Vec3>& skin : sampleSkin(character)) {
        samples += static_cast<double>(skin.size());
        bare += static_cast<double>(std::ranges::count_if(skin, [&](const Vec3& inSource) {
            const Vec3 at = characterFromSource(character.space) * inSource;
            return std::ranges::all_of(shapes, [&](const auto& shape) { return distanceOut(shape, at) > 0.01 * size; });
        }));
    }
    if (samples > 0 && !shapes.empty())
        fmt::print("{:5.1f}\t{:5.1f}\t{:5.2f}\t{:8.1f}\t{}\n", 100 * bare / samples,
                   100 * shapeOutside(shapes, trianglesOf(character)), 100 * depth / size,
                   totalMass(character, physics), name);
}

} // namespace

int main(int count, char** files)
{
    fmt::print("% of skin over 1% of its size from a shape\t% of shape outside the skin\t% of size under ground\tkg\n");
    for (const char* file : std::span(files, static_cast<std::size_t>(count)).subspan(1)) {
        if (auto opened = readCharacter(file)) {
            std::ignore = autoMap(opened->character);
            measure(opened->character, file);
        }
    }
}
