#pragma once

#include "app/cli/console.hpp"
#include "app/cli/request.hpp"
#include "core/character/character.hpp"
#include "core/retarget/retarget.hpp"

#include <nlohmann/json.hpp>

namespace rigwright::cli {

/// What `retarget`, `pack` or `crowd` has to say of one thing that it made.
struct Account {
    nlohmann::ordered_json json = nlohmann::ordered_json::object();
    std::string text;
    Diagnostics diagnostics;

    /// Those that name no file are given this one.
    void tell(const Diagnostics& more, const std::filesystem::path& file);
    /// Returns whether it succeeded.
    bool note(const Status& done, const std::filesystem::path& file);
    void addTo(Printout& printout, bool asJson) const;
    /// As the command's only one.
    [[nodiscard]] ExitCode print(bool asJson) const;
};

/// One clip of a motion's file, on the character.
struct Performed {
    Retargeted result;
    std::size_t place = 0; ///< Among those that are taken from its file.
    std::size_t clipsInFile = 0;
    std::vector<std::filesystem::path> filesRead;
};

/// The request's character, read and prepared once for any number of motions.
class Performer {
public:
    [[nodiscard]] static Result<Performer> open(const Request& request, Account& account);

    [[nodiscard]] const Character& character() const { return m_character; }

    using Receiver = std::function<Status(Performed, Account&)>;
    /// Retargets the file's chosen clips on every core, and hands each to `receive`. Returns an account of each, or one
    /// of why there is none. Safe on several threads.
    [[nodiscard]] std::vector<Account> perform(const std::filesystem::path& motion, const Progress& progress,
                                               const Receiver& receive) const;

private:
    Performer(const Request& request, Character character) : m_request(&request), m_character(std::move(character)) {}

    [[nodiscard]] Result<Character> openMotion(const std::filesystem::path& motion, Account& account) const;
    [[nodiscard]] Result<std::vector<Clip>> chosenClips(const Character& source) const;
    [[nodiscard]] Status checkNames(const Character& source) const;

    const Request* m_request;
    Character m_character;
    Result<Retargeter> m_retargeter = cancellation();
};

} // namespace rigwright::cli
