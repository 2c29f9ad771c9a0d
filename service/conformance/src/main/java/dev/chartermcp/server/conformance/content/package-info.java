/** Tools that answer with each kind of content block. */
@NullMarked
package dev.chartermcp.server.conformance.content;

import org.jspecify.annotations.NullMarked;
