/** Tools that answer with each kind of content block. */
@NullMarked
package dev.chartermcp.catalogues.conformance.content;

import org.jspecify.annotations.NullMarked;
