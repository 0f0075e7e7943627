//! Boards at a proven distance from the goal.
