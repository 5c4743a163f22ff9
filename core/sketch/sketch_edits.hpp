#pragma once

#include "core/base/diagnostic.hpp"
#include "core/sketch/reading.hpp"

#include <functional>

namespace rigwright {

struct Character;

/// Runs `change` on the character's sketch and stores the strokes the way that they are read. A sketched character is
/// rebuilt, with a warning for each setting that is lost; any other stays as it is.
[[nodiscard]] Result<Diagnostics> editSketch(Character& character, const std::function<Status(Sketch&)>& change);

} // namespace rigwright

/// The user's edits of a sketch. One that refuses says why, and leaves the sketch as it was.
namespace rigwright::sketch {

enum class View { Main, Depth };

[[nodiscard]] const Stroke* findStroke(const Sketch& sketch, StrokeId stroke);
[[nodiscard]] const Polyline& lineOf(const Stroke& stroke, View view);

/// Adds a stroke, simplified, whether or not it can be used. A limb drawn from one hand or foot to another is added
/// as two, and one that is traced over an old limb becomes that limb's line. Returns the strokes that hold it.
std::vector<StrokeId> addStroke(Sketch& sketch, StrokeKind kind, const Polyline& points);
/// Turns each spine and limb round if it is read from its other end.
void storeAsRead(Sketch& sketch);

/// As `addStroke`, but refuses a stroke that would go unused. A spine or a flat bone replaces the one that there was.
/// A limb that closes on itself is taken for a flat bone.
[[nodiscard]] Result<StrokeId> drawStroke(Sketch& sketch, StrokeKind kind, const Polyline& points);
/// Gives a stroke another line, and keeps what the user chose for it.
[[nodiscard]] Status redrawStroke(Sketch& sketch, StrokeId stroke, const Polyline& points);
/// Gives its depth to `wanted` if that is of this kind, and otherwise to the stroke whose heights are most alike.
/// With no kind given, any stroke that the line could stand for will do.
[[nodiscard]] Result<StrokeId> drawDepth(Sketch& sketch, std::optional<StrokeKind> kind, const Polyline& points,
                                         std::optional<StrokeId> wanted = {});
/// In the depth view, only its depth goes.
[[nodiscard]] Status eraseStroke(Sketch& sketch, StrokeId stroke, View view);

/// What a drag holds a stroke by.
enum class Grip { Start, Middle, End, Whole };

/// Where the first three grips are. An outline has none.
[[nodiscard]] std::vector<Vec2> gripsOf(const Stroke& stroke, View view);
[[nodiscard]] Status dragStroke(Sketch& sketch, StrokeId stroke, View view, Grip grip, const Vec2& by);

/// Swaps the pelvis and the head of a level spine.
[[nodiscard]] Status flipSpine(Sketch& sketch);
/// For each of these, unset goes back to the guess.
[[nodiscard]] Status chooseLimbKind(Sketch& sketch, StrokeId stroke, std::optional<LimbKind> kind);
[[nodiscard]] Status chooseSide(Sketch& sketch, StrokeId stroke, std::optional<Side> side);
[[nodiscard]] Status chooseFlatBone(Sketch& sketch, StrokeId stroke, std::optional<FlatBone> part);

/// From the ground to the figure's top, in metres; unset with no spine.
[[nodiscard]] std::optional<double> heightOf(const Sketch& sketch);
[[nodiscard]] Status setHeight(Sketch& sketch, double metres);

} // namespace rigwright::sketch
