openapi: 3.1.0
info:
  title: Library
  version: '1'
paths:
  /books:
    get:
      operationId: searchBooks
      tags:
      - lending
      description: Finds books by words of their title.
      parameters:
      - name: title
        in: query
        required: true
        schema:
          type: string
          example: Dune
          description: Words of the title.
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: shapes/Book.json
  /members/{memberId}:
    get:
      operationId: getMember
      tags:
      - lending
      description: Reads a member.
      parameters:
      - name: memberId
        in: path
        required: true
        schema:
          type: string
          example: m1
          description: The number on the member's card.
      responses:
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: shapes/Member.json
  /loans:
    post:
      operationId: createLoan
      tags:
      - lending
      description: Lends a book to a member.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: shapes/CreateLoanRequest.json
      responses:
        '201':
          description: Success
          content:
            application/json:
              schema:
                $ref: shapes/Loan.json
