// Mends what the theme leaves undone.

// A page opened from disk may not fetch others, which is how search makes its excerpts.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
