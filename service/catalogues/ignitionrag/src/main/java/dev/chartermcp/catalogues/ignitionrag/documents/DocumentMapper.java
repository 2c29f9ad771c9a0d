package dev.chartermcp.catalogues.ignitionrag.documents;

import dev.chartermcp.api.ignitionrag.model.ChunkList;
import dev.chartermcp.api.ignitionrag.model.Ingestion;
import dev.chartermcp.api.ignitionrag.tools.IngestDocumentOutput;
import dev.chartermcp.api.ignitionrag.tools.ListDocumentChunksOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

@Mapper(config = StrictMapping.class)
interface DocumentMapper {
    IngestDocumentOutput toOutput(Ingestion ingestion);

    @Mapping(target = "nextOffset", ignore = true)
    ListDocumentChunksOutput toOutput(ChunkList page);
}
