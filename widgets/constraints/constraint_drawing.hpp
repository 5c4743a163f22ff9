#pragma once

namespace rigwright {

class Camera;
class ConstraintFocus;
class Overlay;

/// Each null as a cross with an arrow along its Z, and a line to its parent.
void drawNulls(Overlay& overlay, const ConstraintFocus& focus, const Camera& camera);

/// A ring on each subject, a dashed line to each target, and the path, chain, spring or limit. The one in focus is lit.
void drawConstraints(Overlay& overlay, const ConstraintFocus& focus, const Camera& camera);

} // namespace rigwright
