/** How values become the text and bytes of a request, by the rules of OpenAPI. It knows no connection and no credential. */
@NullMarked
package dev.chartermcp.core.backend.encoding;

import org.jspecify.annotations.NullMarked;
