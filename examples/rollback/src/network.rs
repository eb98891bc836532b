//! A UDP socket on the loopback address that loses, delays and reorders what it sends.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};
use tinyfauna_core::math::{Random, Score, below};

const LOSS: Score = Score::percent(10);
/// A packet waits for up to this many polls, of which there is one in a frame.
const LONGEST_DELAY: u16 = 5;

pub struct BadSocket {
    socket: UdpSocket,
    random: Random,
    /// Each packet's polls left, address and bytes.
    waiting: Vec<(u16, SocketAddr, Vec<u8>)>,
}

impl BadSocket {
    pub fn bind(seed: u32) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, random: Random::new(seed), waiting: Vec::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl NonBlockingSocket<SocketAddr> for BadSocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if !LOSS.happens(&mut self.random) {
            let bytes = bincode::serialize(message).expect("a message is plain data");
            self.waiting.push((1 + below(&mut self.random, LONGEST_DELAY), *address, bytes));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.waiting.iter_mut().for_each(|(polls, ..)| *polls -= 1);
        for (_, address, bytes) in self.waiting.extract_if(.., |(polls, ..)| *polls == 0) {
            // A packet that cannot be sent is one more that is lost.
            _ = self.socket.send_to(&bytes, address);
        }
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((len, sender)) = self.socket.recv_from(&mut buffer) {
            messages.extend(bincode::deserialize(&buffer[..len]).map(|message| (sender, message)));
        }
        messages
    }
}
