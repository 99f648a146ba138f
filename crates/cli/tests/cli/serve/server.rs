//! A running `shingi serve`, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::Sandbox;

pub struct Server {
    process: Child,
    pub address: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}: {}", self.status, self.text()))
    }
}

pub fn encoded(fields: &[(&str, &str)]) -> String {
    serde_urlencoded::to_string(fields).unwrap()
}

impl Server {
    /// Serves the archive `a` of `sandbox`.
    pub fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let mut command = sandbox.command(&[&["serve", "--archive", "a", "--port", "0"], flags].concat());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { process, address: url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    /// `request` is a method and a path. `headers` replace the usual ones of their names.
    pub fn send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        let length = body.len().to_string();
        let usual = [
            ("host", &*self.address),
            ("content-length", &length),
            ("content-type", "application/x-www-form-urlencoded"),
        ];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(given, _)| given != name));
        let lines: Vec<String> = usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(&[format!("{request} HTTP/1.0\r\n{}\r\n", lines.concat()).as_bytes(), body].concat()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let end = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(reply[..end].to_vec()).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body: reply.split_off(end + 4) }
    }

    pub fn get(&self, url: &str) -> Response {
        self.send(&format!("GET {url}"), &[], b"")
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Response {
        self.send(&format!("POST {path}"), &[], encoded(fields).as_bytes())
    }

    /// The JSON rows of a view.
    pub fn rows(&self, path: &str, fields: &[(&str, &str)]) -> Vec<Value> {
        self.get(&format!("{path}?format=json&{}", encoded(fields))).json()["rows"].as_array().unwrap().clone()
    }

    /// Uploads `files`, each a field, a name and its text.
    pub fn upload(&self, files: &[(&str, &str, &str)], answers: &[(&str, &str)]) -> Response {
        let part = |(field, name, text): &(&str, &str, &str)| {
            format!("--part\r\ncontent-disposition: form-data; name=\"{field}\"; filename=\"{name}\"\r\n\r\n{text}\r\n")
        };
        let body = files.iter().map(part).collect::<String>() + "--part--\r\n";
        let request = format!("POST /upload?format=json&{}", encoded(answers));
        self.send(&request, &[("content-type", "multipart/form-data; boundary=part")], body.as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
