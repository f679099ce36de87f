// Commands for a pattern's name, author, comments and labels. `NotesHistory` undoes them.
#pragma once

#include "app/command.h"
#include "life/picture/camera.h"

namespace lifescope::cmd {

/// Sets the notes from what was typed. `comments` has a line for each. If that removes all the
/// labels, a notice offers them back.
struct SetNotes {
  static constexpr Floating kFloating = Floating::Stays;
  std::string name;
  std::string author;
  std::string comments;
  void run(Document& document, Notices& notices) const;
};

/// Adds a label and chooses it. It stands above the selection, or else in the middle of the view.
struct AddLabel {
  static constexpr Floating kFloating = Floating::Stays;
  std::string text = "Label";
  void run(Document& document) const;
};

/// Chooses the label to edit, and flies to it unless it shows. Without an index, it chooses none.
struct ChooseLabel {
  static constexpr Floating kFloating = Floating::Stays;
  std::optional<std::size_t> index = {};
  void run(Document& document) const;
};

/// Changes the chosen label.
struct ChangeLabel {
  static constexpr Floating kFloating = Floating::Stays;
  std::optional<std::string> text = {};
  std::optional<Place> place = {};
  double growth = 1;  ///< A factor for its size.
  void run(Document& document) const;
};

/// Removes the chosen label, and offers to put it back.
struct RemoveLabel {
  static constexpr Floating kFloating = Floating::Stays;
  static void run(Document& document, Notices& notices);
};

/// Gives back a removed label, provided that the notes are still `without` it.
struct PutLabelBack {
  static constexpr Floating kFloating = Floating::Stays;
  Description with;
  Description without;
  void run(Document& document) const;
};

/// Plays the script in the pattern's comments from the first generation, or stops obeying it.
struct PlayScript {
  bool on = true;
  Task<> run(Document& document, Settings& settings) const;
};

/// Says how many pixels of the view stand for one of a script's, as on a dense screen.
struct SetPixelSize {
  double pixels = 1;
  void actAtOnce(Document& document) const;
};

}  // namespace lifescope::cmd
