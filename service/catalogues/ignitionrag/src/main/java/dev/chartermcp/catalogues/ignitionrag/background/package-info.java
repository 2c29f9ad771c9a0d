/** Chats that the backend runs by itself, however long they take. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.background;

import org.jspecify.annotations.NullMarked;
