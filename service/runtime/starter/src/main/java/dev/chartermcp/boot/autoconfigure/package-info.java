/** What the starter adds to any application. */
@NullMarked
package dev.chartermcp.boot.autoconfigure;

import org.jspecify.annotations.NullMarked;
