/** The ign_* keys that clients present. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.keys;

import org.jspecify.annotations.NullMarked;
