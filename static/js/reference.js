// Draws the API reference. A key that is typed into it stays in the page, and is gone on reload.

const domNode = document.getElementById("reference");
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, filter: true, defaultModelsExpandDepth: 0, validatorUrl: null });
