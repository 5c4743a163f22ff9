#pragma once

#include "core/character/character.hpp"
#include "core/character/posed.hpp"
#include "core/ik/ik.hpp"

namespace rigwright {

class BodyFit;

/// The step of the posing pipeline that places nulls and runs constraints. It keeps what it has simulated.
class Constrainer {
public:
    /// Where the pose to constrain comes from.
    struct PoseOrigin {
        std::optional<ClipTime> clip;      ///< One that the character has.
        bool isGiven = false;              ///< The pose is the caller's own, and its past is not known.
        std::optional<double> liveSeconds; ///< For such a pose: `GivenPose::seconds`.
        bool testPose = false;
        /// The unconstrained pose at any time of the clip, or at rest.
        std::function<WorkingPose(double seconds)> poseAt;
    };

    Constrainer();
    Constrainer(const Constrainer&) = delete;
    Constrainer& operator=(const Constrainer&) = delete;
    ~Constrainer();

    /// Must be called before the rig that was last passed to `apply` changes.
    void forget();

    /// Constrains `pose`, and fills in the nulls and traces of `posed`.
    void apply(const PoseRig& rig, const PoseOrigin& poseOrigin, WorkingPose& pose, Posed& posed);

private:
    struct Prepared;
    std::unique_ptr<Prepared> m_prepared;
    std::unique_ptr<BodyFit> m_fit;
};

/// Whether any constraint is on and has its targets.
[[nodiscard]] bool hasActiveConstraints(const Project& project, const std::optional<std::string>& clip = {});

} // namespace rigwright
