#pragma once

#include "core/base/progress.hpp"
#include "core/character/material.hpp"
#include "core/character/skeleton.hpp"
#include "core/crowd/crowd_clips.hpp"
#include "core/crowd/crowd_joint.hpp"
#include "core/crowd/crowd_settings.hpp"
#include "core/retarget/retarget_options.hpp"

#include <span>

namespace rigwright {

/// What sets one member apart. It stays the same from frame to frame.
struct CrowdMember {
    std::uint32_t seed = 0; ///< For picking its mesh variants.
    Colour colour;
    float size = 1;  ///< Against the character's.
    float legs = 1;  ///< Their length, against what its size alone would give.
    float arms = 1;  ///< Likewise.
    float phase = 0; ///< The share of its reel that it has played at time 0.
    float pace = 1;  ///< Against the speed at which its clips were made.
};

/// What a member plays at one moment.
struct CrowdPlay {
    ClipIndex clip{};
    bool fadingIn = false;
};

/// Where on the ground a crowd is, and where it is watched from.
struct CrowdField {
    Bounds ground;
    Vec3 front = Vec3::Zero(); ///< The middle of the edge nearest to the watcher.
    Vec3 watcher = Vec3::Zero();
    bool operator==(const CrowdField& other) const
    {
        return ground.max() == other.ground.max() && watcher == other.watcher;
    }
};

/// The instructions that pose eight members side by side.
enum class CrowdLanes { Portable, Avx2 };
template <>
inline constexpr auto enumNames<CrowdLanes> = words("portable", "avx2");

/// The quickest that this processor has.
[[nodiscard]] CrowdLanes bestCrowdLanes();

/// Copies of one character that fade from clip to clip, each retargeted to its own build and to the ground under it.
class Crowd {
public:
    /// Fails if the character has no pelvis, if there is no clip, as `checkSettings` does, or when cancelled.
    [[nodiscard]] static Result<Crowd> create(const Character& character, std::span<const CrowdClip> clips,
                                              const CrowdSettings& settings, const Progress& progress = {});
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Draws the members and the field anew, which is far quicker than `create`. Pose it again afterwards.
    [[nodiscard]] Status setSettings(const CrowdSettings& settings);
    [[nodiscard]] const CrowdSettings& settings() const;
    /// 0, the default, is every core.
    void setThreads(unsigned threads);
    [[nodiscard]] unsigned threads() const;
    /// Lanes that this processor lacks give the portable ones.
    void setLanes(CrowdLanes lanes);
    [[nodiscard]] CrowdLanes lanes() const;

    /// Poses everyone at this time. Times may come in any order, and nothing is allocated.
    void pose(double seconds);

    [[nodiscard]] std::span<const CrowdMember> members() const;
    [[nodiscard]] std::size_t jointsPerMember() const; ///< As many as the character has bones.
    /// As last posed: member after member, and in each the character's bones by their index.
    [[nodiscard]] std::span<const CrowdJoint> joints() const;
    [[nodiscard]] std::span<const CrowdJoint> jointsOf(std::size_t member) const;
    /// Of its pelvis, as last posed.
    [[nodiscard]] Vec3 positionOf(std::size_t member) const;
    /// As last posed, and ready for skinning like `Posed::bones`. Long limbs are stretched as their bones' settings
    /// say.
    [[nodiscard]] ModelPose modelPoseOf(std::size_t member) const;

    /// The same member at this time by the path that retargets one character, in double precision. The answer lasts
    /// until the next call.
    [[nodiscard]] const ModelPose& plainPoseOf(std::size_t member, double seconds);
    [[nodiscard]] CrowdPlay playOf(std::size_t member, double seconds) const;

    [[nodiscard]] const Hills& hills() const; ///< For `groundHeight` and `groundNormal`.
    [[nodiscard]] const CrowdField& field() const;
    /// The radius about the origin that everyone stays within, in metres.
    [[nodiscard]] double radius() const;

private:
    struct State;
    explicit Crowd(std::unique_ptr<State> state);
    std::unique_ptr<State> m_state;
};

} // namespace rigwright
