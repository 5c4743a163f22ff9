#pragma once

#include "resources/samples/figure.hpp"

namespace rigwright::samples {

/// How one foot moves through a cycle that starts as it lands. Distances are along Z, from where it rests.
struct Step {
    double lands = 0;
    double leaves = 0;
    double stance = 0.6; ///< The share of the cycle spent on the ground.
    double lift = 0;
    double heelBehind = 0; ///< How far behind the ankle the foot pivots when its toes are up.
    std::vector<std::pair<double, double>> pitchDegrees; ///< By phase, from 0 to 1. Positive lifts the heel.
};

/// One frame of a cycle under construction. Pose parents before their children.
class Frame {
public:
    explicit Frame(const Figure& figure);

    /// Turns a bone and all below it about the character's Z, then X, then Y, as they lie at rest.
    void turn(std::string_view bone, const Vec3& degrees);
    void turnAbout(std::string_view bone, const Vec3& axisAtRest, double degrees);
    void moveRoot(const Vec3& offset);
    /// `leg` names the upper leg, lower leg, foot and toes. The middle joint keeps the way it bends at rest.
    void placeLeg(const std::array<std::string, 4>& leg, const Step& step, double phase, double inward = 0);

    [[nodiscard]] const Pose& pose() const { return m_pose; }

private:
    /// `turn` is from the bone's rest orientation, in character space.
    void orient(BoneIndex bone, const Quat& turn);

    const Figure& m_figure;
    ModelPose m_rest;
    Pose m_pose;
};

/// cos(2 pi (phase - peak))
[[nodiscard]] double wave(double phase, double peak);

/// A loop keyed 30 times a second. `poseAt` takes a phase from 0 to 1.
[[nodiscard]] Clip makeCycle(const Figure& figure, std::string name, int frames,
                             const std::function<void(Frame&, double)>& poseAt);

} // namespace rigwright::samples
