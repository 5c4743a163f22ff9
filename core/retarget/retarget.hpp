#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/clip.hpp"
#include "core/retarget/retarget_options.hpp"

#include <span>

/// Plays one character's clip on another. Both must pass `checkIntegrity`, and the clip's tracks must drive the
/// source's bones, though it need not be among the source's clips. docs/retargeting.md says how it works.
namespace rigwright {

struct Character;

/// Measured on the result, in metres and seconds.
struct RetargetReport {
    double meanSlide = 0; ///< The speed at which planted feet move over the ground.
    double worstSlide = 0;
    double penetration = 0;    ///< The furthest that a sole goes under the height it has at rest.
    double meanReachError = 0; ///< By which hands and feet miss where the motion wants them.
    double worstReachError = 0;
    double skinInGround = 0; ///< The furthest that any of the skin goes under the ground.
    double skinInBody = 0;   ///< The deepest that a hand or the middle of a forearm is in the trunk, head or a thigh.
    bool operator==(const RetargetReport&) const = default;
};

/// What one frame adds to a report.
struct FrameReading {
    double seconds = 0;
    RetargetReport figures;    ///< With the metres slid since the frame before in the place of the mean slide.
    double plantedSeconds = 0; ///< Since the frame before, summed over the feet.
};

/// For the frames from one time to another.
[[nodiscard]] RetargetReport reportOver(std::span<const FrameReading> readings, double from, double to);

struct Retargeted {
    /// Keyed, on the target's bones, under the source clip's name and of its duration. Like any clip it has its roll
    /// extracted by `Poser`, when it is played or exported.
    Clip clip;
    RetargetReport report;
    std::vector<FrameReading> readings;
    std::vector<LimbPair> pairs;             ///< As `pairLimbs` gives them.
    std::vector<LegContacts> contacts;       ///< Of each of the source's legs, as found or corrected.
    std::vector<LegContacts> targetContacts; ///< The same for each driven leg of the target, under its own name.
    std::vector<BodyContact> bodyContacts;   ///< All that the two bodies can have, with or without spans.
    Affine stage = Affine::Identity();       ///< Stands the source upright on the ground, in its character space.
    bool feetLocked = false;
    bool ownSkeleton = false; ///< The two have one skeleton, so every bone kept its own motion.
    Diagnostics warnings;
};

/// Fails if either has no pelvis, if `checkOptions` or the method refuses, or when cancelled.
[[nodiscard]] Result<Retargeted> retargetClip(const Character& source, const Clip& clip, const Character& target,
                                              const RetargetOptions& options = {}, const Progress& progress = {});

/// `retargetClip` for many clips: the target's anatomy and skin are studied once. Safe on several threads.
class Retargeter {
public:
    [[nodiscard]] static Result<Retargeter> prepare(const Character& target, const RetargetOptions& options = {});
    [[nodiscard]] Result<Retargeted> retarget(const Character& source, const Clip& clip,
                                              const Progress& progress = {}) const;

private:
    struct Prepared;
    explicit Retargeter(std::shared_ptr<const Prepared> prepared) : m_prepared(std::move(prepared)) {}
    std::shared_ptr<const Prepared> m_prepared;
};

/// Whether every number is finite and in its range. A name that a character lacks is only a warning of `retargetClip`.
[[nodiscard]] Status checkOptions(const RetargetOptions& options);
[[nodiscard]] Status checkPosture(const Posture& posture);

/// One pair for each of the target's spines and limbs: as `chosen` has it, or else by kind, side and place.
[[nodiscard]] std::vector<LimbPair> pairLimbs(const Character& source, const Character& target,
                                              const std::vector<LimbPair>& chosen = {});
/// The names of the source's spines and limbs that could drive this one of the target's.
[[nodiscard]] std::vector<std::string> possibleDrivers(const Character& source, const Character& target,
                                                       std::string_view targetLimb);

/// The skin's figures alone, for any clip of a character that has a pelvis.
[[nodiscard]] std::vector<FrameReading> measureSkin(const Character& character, const Clip& clip,
                                                    const Hills& ground = {});

/// When each leg is planted, also in a clip that walks on the spot. Empty for a character with no pelvis or no legs.
/// Fails only when cancelled.
[[nodiscard]] Result<std::vector<LegContacts>> findContacts(const Character& character, const Clip& clip,
                                                            const Progress& progress = {});

/// For a clip that walks on the spot, the metres a second at which it would travel; otherwise 0.
[[nodiscard]] double treadmillSpeed(const Character& character, const Clip& clip);

/// Whether the two have the same bone names and hierarchy; if not, the error names the first difference.
[[nodiscard]] Status canShareRotations(const Character& source, const Character& target);

} // namespace rigwright
