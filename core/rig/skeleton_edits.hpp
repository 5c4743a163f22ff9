#pragma once

namespace rigwright {

/// How a bone that the user has edited relates to its source's.
struct BoneOrigin {
    bool operator==(const BoneOrigin&) const = default;
};

/// What the user has changed of the source's skeleton, beyond what single bones record.
struct SkeletonEdits {
    bool operator==(const SkeletonEdits&) const = default;
};

} // namespace rigwright
