#pragma once

#include "core/character/character.hpp"
#include "resources/samples/blobs.hpp"

namespace rigwright::samples {

/// One side of a figure whose left is written down.
struct Flank {
    std::string_view prefix;
    double sign = 1;

    [[nodiscard]] std::string operator()(std::string_view name) const { return std::string(prefix).append(name); }
    [[nodiscard]] Vec3 operator()(double x, double y, double z) const { return {sign * x, y, z}; }
};
inline constexpr std::array flanks{Flank{"Left", 1}, Flank{"Right", -1}};

struct NamedPoint {
    std::string name;
    Vec3 point;
};

/// Builds a character from points in character space.
class Figure {
public:
    explicit Figure(std::string name);

    /// A line of bones under `parent`, which is empty for the root. Each one's Z points at the next, or at `end`.
    void addBones(std::string_view parent, const std::vector<NamedPoint>& joints, const Vec3& end);
    /// Merges the parts into one mesh of one material. `shapes` may add blend shapes to it.
    void addMesh(std::string mesh, std::string_view material, std::uint32_t srgb, const std::vector<Part>& parts,
                 const std::function<void(Geometry&)>& shapes = {});
    void addClip(Clip clip) { m_character.clips.add(std::move(clip)); }

    [[nodiscard]] BoneIndex bone(std::string_view name) const { return findBone(m_character.skeleton, name).value(); }
    [[nodiscard]] Vec3 at(std::string_view name) const { return m_rest[bone(name)].translation(); }
    [[nodiscard]] Ramp ramp(const Vec3& axis, const std::vector<NamedPoint>& stops) const;
    [[nodiscard]] Ramp rigid(std::string name) const { return ramp(Vec3::UnitY(), {{std::move(name), Vec3::Zero()}}); }

    [[nodiscard]] const Character& character() const { return m_character; }

private:
    Character m_character;
    ModelPose m_rest;
};

/// From 0xRRGGBB as a colour picker shows it.
[[nodiscard]] Colour fromSrgb(std::uint32_t srgb);

} // namespace rigwright::samples
