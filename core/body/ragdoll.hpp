#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// How far the simulated bodies are from obeying their joints.
struct RagdollStrain {
    double separation = 0;   ///< The widest gap at a joint, as a share of the character's size.
    double limitDegrees = 0; ///< The furthest that a joint is past a limit.
};

/// A character's physics, live in Bullet, above a floor at y = 0. Everything here is in character space.
/// The same calls always give the same motion.
class Ragdoll {
public:
    /// At rest in `start`. Bodies that overlap there or in the rest pose never collide with each other.
    /// Refuses if no bone is physicalized.
    [[nodiscard]] static Result<Ragdoll> make(const Character& character, const PerBone<BonePhysics>& physics,
                                              const ModelPose& start);
    Ragdoll(Ragdoll&&) noexcept;
    Ragdoll& operator=(Ragdoll&&) noexcept;
    ~Ragdoll();

    void setGravity(bool on);
    /// In fixed steps; what is left over is kept for the next call.
    void advance(double seconds);

    /// A blow on the body that carries `bone`, as hard as would give the whole character this velocity.
    void push(BoneIndex bone, const Vec3& point, const Vec3& velocity);
    /// Takes hold of a point of the body that carries `bone`, until `release`.
    void grab(BoneIndex bone, const Vec3& point);
    void dragTo(const Vec3& point);
    void release();

    /// Every bone. Those that are not physicalized ride on a body.
    [[nodiscard]] ModelPose pose() const;
    [[nodiscard]] RagdollStrain strain() const;
    /// When it came to rest, in seconds from the start; unset while it moves. It then sleeps until it is disturbed.
    [[nodiscard]] std::optional<double> settledAt() const;

private:
    struct State;
    explicit Ragdoll(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

} // namespace rigwright
