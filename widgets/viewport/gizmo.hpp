#pragma once

#include "core/character/handles.hpp"
#include "core/math/vector.hpp"
#include "widgets/viewport/viewport_tool.hpp"

#include <optional>
#include <vector>

namespace rigwright {

class Overlay;

/// Arrows, rings or boxes that turn a drag into a move, a turn or a scale. It keeps its size on the screen.
/// A tool places it, passes it the pointer, and applies the change that it reports.
class Gizmo {
public:
    enum class Mode { Move, Rotate, Scale };

    /// In character space.
    struct Placement {
        Mode mode = Mode::Move;
        Vec3 origin = Vec3::Zero();
        Mat3 axes = Mat3::Identity(); ///< Unit columns.
        FreeAxes free = allAxes;

        /// With the axes that these leave free in its mode.
        [[nodiscard]] Placement within(const Handles& handles) const
        {
            return {mode, origin, axes,
                    std::array{handles.move, handles.turn, handles.scale}.at(static_cast<std::size_t>(mode))};
        }
    };

    /// All that the drag has done since its press.
    struct Change {
        Vec3 translation = Vec3::Zero();                           ///< In character space.
        Quat rotation = Quat::Identity();                          ///< About the origin, in character space.
        Vec3 scale = Vec3::Ones();                                 ///< Along the placement's axes.
        Eigen::AngleAxisd winding = Eigen::AngleAxisd::Identity(); ///< The rotation, with its whole turns.
    };

    /// Starts a drag if the pointer is on a handle.
    bool press(const Placement& placement, const Pointer& pointer);
    /// Starts a drag across the view, wherever the pointer is.
    void grab(const Vec3& origin, const Pointer& pointer, const FreeAxes& free = allAxes);
    [[nodiscard]] Change drag(const Pointer& pointer);
    /// Returns whether there was a drag to end.
    bool release();
    void hover(const Placement& placement, const Pointer& pointer);

    void draw(Overlay& overlay, const Placement& placement, const Camera& camera) const;

private:
    /// The three axes, then the one that faces the viewer.
    enum class Handle { X, Y, Z, View };

    struct Drag {
        Placement placement;
        Handle handle = Handle::View;
        QPointF pressed;
        QPointF last;
        double radians = 0; ///< Summed step by step, so it can pass a half turn.
    };

    [[nodiscard]] static Vec3 axisOf(Handle handle, const Placement& placement, const Camera& camera);
    [[nodiscard]] static std::vector<Vec3> outline(Handle handle, const Placement& placement, const Camera& camera);
    [[nodiscard]] static std::optional<Handle> handleAt(const Placement& placement, const Pointer& pointer);
    [[nodiscard]] Vec3 movement(const Pointer& pointer) const;
    [[nodiscard]] double turning(const Pointer& pointer) const;

    std::optional<Drag> m_drag;
    std::optional<Handle> m_lit;
};

} // namespace rigwright
