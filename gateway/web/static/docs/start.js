/** @type {(options: object) => void} */
const start = Reflect.get(window, 'SwaggerUIBundle');

// The default validator is a service on the internet.
start({ url: '../openapi.json', dom_id: '#api', validatorUrl: null, deepLinking: true, defaultModelsExpandDepth: 0 });
