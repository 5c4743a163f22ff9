#pragma once

#include "core/crowd/layout.hpp"
#include "core/retarget/frame_solver.hpp"

namespace rigwright::crowd {

/// One member at one moment.
struct MemberState {
    std::uint32_t row = 0; ///< Of the plan.
    double share = 0;      ///< Of the next row.
    retarget::Stance<double> stance;
};

/// Who is in the crowd, and where each is at any time.
class Population {
public:
    /// The settings must pass `checkSettings`, and the motion outlive this.
    Population(const CrowdMotion& motion, const CrowdSettings& settings);

    [[nodiscard]] std::span<const CrowdMember> members() const { return m_members; }
    [[nodiscard]] const Hills& hills() const { return m_hills; }
    [[nodiscard]] const CrowdField& field() const { return m_field; }

    [[nodiscard]] MemberState locate(std::size_t member, double seconds) const;

private:
    /// All that a frame reads of a member.
    struct Walker {
        std::span<const std::uint32_t> reel;
        double reelsPerSecond = 0;
        double velocity = 0;
        double laneLength = 1;
        float x = 0;
        float z = 0;
        float headingSine = 0; ///< Of half the angle about +Y.
        float headingCosine = 1;
        float phase = 0;
        std::array<float, retarget::buildCount> scales{};
    };

    void add(const CrowdSettings& settings, const Spot& spot);

    std::vector<CrowdMember> m_members;
    std::vector<Walker> m_walkers;
    Hills m_hills;
    CrowdField m_field;
};

} // namespace rigwright::crowd
