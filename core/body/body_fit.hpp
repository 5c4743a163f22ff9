#pragma once

#include "core/body/joint_frames.hpp"

namespace rigwright {

/// The defaults of a character's body. Finding them reads every vertex, so keep one for as long as it `suits`.
class BodyFit {
public:
    explicit BodyFit(const Character& character);

    /// Whether this character would give the same defaults.
    [[nodiscard]] bool suits(const Character& character) const;

    [[nodiscard]] const PerBone<JointFrame>& frames() const { return m_frames; }
    [[nodiscard]] const PerBone<BonePhysics>& defaultPhysics() const { return m_physics; }
    [[nodiscard]] const PerBone<DisplayShape>& defaultDisplay() const { return m_display; }

    /// What is in effect: the bone's own, or else the default.
    [[nodiscard]] const BonePhysics& physics(const Character& character, BoneIndex bone) const;
    [[nodiscard]] const DisplayShape& display(const Character& character, BoneIndex bone) const;

    /// For an edit: the bone's own, which starts as the default.
    [[nodiscard]] BonePhysics& ownPhysics(Character& character, BoneIndex bone) const;
    [[nodiscard]] DisplayShape& ownDisplay(Character& character, BoneIndex bone) const;

private:
    Character m_fitted;
    PerBone<JointFrame> m_frames;
    PerBone<BonePhysics> m_physics;
    PerBone<DisplayShape> m_display;
};

/// The entity's colour, blended by the Display Colour Weight with the bone's own if it has one.
[[nodiscard]] std::uint32_t displayRgb(const BodySettings& body, const DisplayShape& shape);

} // namespace rigwright
