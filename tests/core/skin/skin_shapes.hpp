#pragma once

#include "core/character/character.hpp"

/// Simple figures for the tests of the skin, in metres.
namespace rigwright::test {

/// OBJ text of an open tube of radius 0.1 along X at y = 1, with a ring of eight every 0.1. Its first vertices are on
/// top.
[[nodiscard]] std::string tubeObj(double fromX = 0, double toX = 3);
/// OBJ text of a closed box. It counts its vertices backwards, so several can be joined.
[[nodiscard]] std::string boxObj(const Vec3& centre, double halfSide);

/// Upper, Lower and Hand, each a metre along X from (0, 1, 0), with no mesh and no mapping.
[[nodiscard]] Character bareArm();
/// Adds the mesh as it is, from a file of that name that does not exist.
void addObj(Character& character, const std::string& name, const std::string& text);
/// `bareArm` with the mesh "tube", weighted by capsules of the default size.
[[nodiscard]] Character skinnedArm();

/// The first vertex of the mesh that is there at rest.
[[nodiscard]] std::uint32_t vertexAt(const Character& character, const Mesh& mesh, const Vec3& position);
/// The bone's weight on that vertex of the first mesh.
[[nodiscard]] double weightAt(const Character& character, const Vec3& position, const std::string& bone);

} // namespace rigwright::test
