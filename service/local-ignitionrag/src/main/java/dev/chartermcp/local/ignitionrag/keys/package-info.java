/** The ign_* keys that clients present. */
@NullMarked
package dev.chartermcp.local.ignitionrag.keys;

import org.jspecify.annotations.NullMarked;
