#pragma once

#include "core/skin/skin_settings.hpp"
#include "core/skin/vertex_weights.hpp"

namespace rigwright {

/// A bone's two shapes, in any space that is free of uneven scale. Each is a cone with half a spheroid on each end.
struct FalloffCapsule {
    Vec3 pivot = Vec3::Zero();
    Vec3 end = Vec3::UnitZ();
    FalloffEnd atPivot;
    FalloffEnd atEnd;
    bool operator==(const FalloffCapsule&) const = default;
};

/// Weight against the way across from the inner shape, 0, to the outer, 1.
class FalloffProfile {
public:
    explicit FalloffProfile(const FalloffCurve& curve);

    /// `across` is from 0 to 1.
    [[nodiscard]] float operator()(float across) const;

private:
    FalloffType m_type;
    std::vector<ChannelPoint> m_points; ///< With the two ends.
    std::vector<double> m_slopes;       ///< At each point.
};

/// A capsule made ready for many points.
class CapsuleField {
public:
    explicit CapsuleField(const FalloffCapsule& capsule);

    /// Before it is normalised across bones: 1 inside the inner shape, and 0 outside the outer.
    [[nodiscard]] float weightAt(const Vec3f& point, const FalloffProfile& profile) const;
    /// To the line from the pivot to the end.
    [[nodiscard]] float distanceTo(const Vec3f& point) const;
    /// Nothing further than this from that line has weight.
    [[nodiscard]] float reach() const;

private:
    struct End {
        float outer = 0;
        float inner = 0;
        float cap = 0;
    };

    Vec3f m_pivot;
    Vec3f m_along;
    float m_length;
    End m_first;
    End m_last;
};

enum class Unreached { Left, ToNearest };

struct FalloffWeights {
    VertexWeights weights; ///< Joints count the capsules. A vertex keeps its `mostBonesPerVertex` heaviest.
    std::vector<std::uint32_t> unreached; ///< Rising. Their lists are empty, unless they went to the nearest capsule.
};

[[nodiscard]] FalloffWeights falloffWeights(std::span<const Vec3f> positions, std::span<const FalloffCapsule> capsules,
                                            const FalloffCurve& curve, Unreached unreached);

} // namespace rigwright
