/** The one way to a backend, for bound tools and generated clients alike. */
@NullMarked
package dev.chartermcp.core.backend;

import org.jspecify.annotations.NullMarked;
