#pragma once

#include "core/character/character.hpp"
#include "core/character/posed.hpp"

/// Picking vertices of the skin as it is shown.
namespace rigwright {

struct VertexPlace {
    std::size_t mesh = 0; ///< Among the character's.
    std::uint32_t vertex = 0;
    bool operator==(const VertexPlace&) const = default;
};

struct GrabbedVertex {
    VertexPlace place;
    double share = 1; ///< Of a move.
};

/// Every vertex in character space, with blend shapes. A mesh that is `hidden` has none.
class ShownSkin {
public:
    ShownSkin(const Character& character, const Posed& posed, const std::vector<bool>& hidden = {});

    [[nodiscard]] bool contains(VertexPlace place) const;
    [[nodiscard]] Vec3 operator[](VertexPlace place) const;

    /// The corner nearest to where the ray first meets a triangle.
    [[nodiscard]] std::optional<VertexPlace> pick(const Vec3& origin, const Vec3& direction) const;
    /// The picked vertices in full, and those round them by a share that falls smoothly to nothing at `metres`.
    [[nodiscard]] std::vector<GrabbedVertex> grab(std::span<const VertexPlace> picked, double metres) const;

private:
    std::vector<std::shared_ptr<const Geometry>> m_geometry;
    std::vector<std::vector<Vec3f>> m_positions;
};

} // namespace rigwright
